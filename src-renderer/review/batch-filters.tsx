import { type ReactNode, useState } from 'react';
import { REVIEW_DAYS } from '../../src-shared/api/counts.ts';
import type { Batch } from '../../src-shared/api/review.ts';
import { dayRange } from '../../src-shared/days.ts';
import { useCall } from '../station/queries.ts';
import { Choices, type Option, SearchField, Select, TextField } from '../ui/fields.tsx';
import { formatDate } from '../ui/format.ts';

const SHOW: Option<Batch['show']>[] = [
  { value: 'to-review', label: 'To review' },
  { value: 'exceptions', label: 'Exceptions' },
  { value: 'signed', label: 'Signed' },
  { value: 'all', label: 'All' },
];

const OTHER_DAY = 'other';

export function BatchFilters({
  batch,
  onChange,
}: {
  batch: Batch;
  onChange: (part: Partial<Batch>) => void;
}): ReactNode {
  const { days = [], benches = [] } = useCall('review.choices', {}).data ?? {};
  const [typedDay, setTypedDay] = useState<string | null>(null);
  const assays = [...new Map(benches.map(({ assayId, assay }) => [assayId, assay]))];
  const instruments = benches.filter(({ assayId }) => assayId === (batch.assayId ?? assayId));
  return (
    <div className="row wrap batch-filters">
      <Choices
        label="Show"
        hideLabel
        look="segments"
        options={SHOW}
        value={batch.show}
        onChange={(show) => onChange({ show })}
      />
      <Select<string | null>
        label="Day"
        hideLabel
        options={[
          { value: null, label: 'Every day' },
          ...days.map(({ day, toReview }) => ({
            value: day,
            label: `${formatDate(dayRange(day)[0])}${toReview > 0 ? ` · ${toReview} to review` : ''}`,
          })),
          ...(days.length === REVIEW_DAYS ? [{ value: OTHER_DAY, label: 'An earlier day' }] : []),
        ]}
        value={typedDay === null ? batch.day : OTHER_DAY}
        onChange={(day) => {
          setTypedDay(day === OTHER_DAY ? '' : null);
          onChange({ day: day === OTHER_DAY ? null : day });
        }}
      />
      {typedDay !== null && (
        <TextField
          type="date"
          label="Date"
          hideLabel
          max={days.at(0)?.day}
          value={typedDay}
          onChange={(day) => {
            setTypedDay(day);
            onChange({ day: day || null });
          }}
        />
      )}
      {assays.length > 1 && (
        <Select<number | null>
          label="Assay"
          hideLabel
          options={[{ value: null, label: 'Every assay' }, ...assays.map(([value, label]) => ({ value, label }))]}
          value={batch.assayId}
          onChange={(assayId) => onChange({ assayId, benchId: null })}
        />
      )}
      {benches.length > assays.length && (
        <Select<number | null>
          label="Instrument"
          hideLabel
          options={[
            { value: null, label: 'Every instrument' },
            ...instruments.map(({ id, instrument, assay }) => ({ value: id, label: `${instrument}, ${assay}` })),
          ]}
          value={batch.benchId}
          onChange={(benchId) => onChange({ benchId })}
        />
      )}
      <SearchField label="Patient or sample ID" value={batch.text} onChange={(text) => onChange({ text })} />
    </div>
  );
}
