import type { ReactNode } from 'react';
import { useCall } from '../station/queries.ts';
import { href } from '../ui/route.ts';
import { Notice } from '../ui/status.tsx';

/** Of one bench, or of all. Nothing while the instruments are steady. */
export function InstrumentWarnings({ benchId, linked }: { benchId?: number; linked?: boolean }): ReactNode {
  const { data = [] } = useCall('checks.warnings', { benchId });
  // Two assays on one instrument share its checks.
  const warnings = [...new Map(data.map((warning) => [warning.title, warning])).values()];
  return warnings.map(({ benchId, kind, title, text }) => (
    <Notice
      key={title}
      tone={kind === 'failed-check' ? 'bad' : 'warn'}
      title={title}
      actions={linked && <a href={href('quality', 'instrument', benchId)}>Open Quality</a>}
    >
      {text}
    </Notice>
  ));
}
