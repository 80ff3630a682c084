import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import type { ImportPreview, TableChoices } from '../../src-shared/api/tables.ts';
import { IMPORT_PREVIEW } from '../station/query-client.ts';

export interface Previewing {
  choices: TableChoices;
  choose: (part: TableChoices) => void;
  /** The last answer stays in view while the next is read. */
  preview: ImportPreview | undefined;
  error: Error | null;
  isReading: boolean;
  /** Whether what is shown is what these very choices would import. */
  isReady: boolean;
}

/** `read` is null until files are picked. Give the component a new key for other files. */
export function usePreview(read: ((choices: TableChoices) => Promise<ImportPreview>) | null): Previewing {
  const [choices, setChoices] = useState<TableChoices>({});
  const { data, error, isFetching } = useQuery({
    queryKey: [IMPORT_PREVIEW, useId(), choices],
    queryFn: read ? () => read(choices) : skipToken,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return {
    choices,
    choose: (part) => setChoices({ ...choices, ...part }),
    preview: data,
    error,
    isReading: isFetching,
    isReady: !isFetching && data?.problem === null,
  };
}
