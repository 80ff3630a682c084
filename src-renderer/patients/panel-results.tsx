import type { ReactNode } from 'react';
import type { SampleSummary } from '../../src-shared/api/samples.ts';
import type { Beneath } from '../ui/data-table.tsx';
import { formatCount } from '../ui/format.ts';
import { eachTest, panelResults } from './sample-facts.ts';
import { SampleStatus } from './sample-status.tsx';
import './panel-results.css';

/** Draws one test of a sample. */
type Status<Sample> = (props: { sample: Sample }) => ReactNode;

/** In rem, as in the style sheet. */
const LINE_HEIGHT = 1.5;
const FOOT = 0.375;

/** Each result beside the name of its assay. With `perLine` they line up from one sample to the next. */
export function NamedResults<Sample extends SampleSummary>(props: {
  results: Sample[];
  Status: Status<Sample>;
  perLine?: number;
}): ReactNode {
  const { results, Status, perLine } = props;
  const style = perLine ? { gridTemplateColumns: `repeat(${perLine}, minmax(0, 1fr))` } : undefined;
  return (
    <dl className="named-results" data-per-line={perLine} style={style}>
      {results.map((result) => (
        <div key={result.testId}>
          <dt className="muted truncate" title={result.assay}>
            {result.assay}
          </dt>
          <dd>
            <Status sample={result} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

/** For a table's `beneath`: a panel's results, and nothing for a single assay's. */
export function resultsBeneath<Sample extends SampleSummary>(
  sample: Sample | null,
  Status: Status<Sample>,
  perLine = 1,
): Beneath {
  const results = sample ? panelResults(sample) : [];
  if (results.length === 0) return null;
  return {
    content: <NamedResults {...{ results, Status, perLine }} />,
    height: Math.ceil(results.length / perLine) * LINE_HEIGHT + FOOT,
  };
}

/** For the cell above those. */
export function ResultCell({
  sample,
  Status = SampleStatus,
}: {
  sample: SampleSummary;
  Status?: Status<SampleSummary>;
}): ReactNode {
  const { length } = panelResults(sample);
  return length === 0 ? <Status sample={sample} /> : <span className="muted">{formatCount(length, 'result')}</span>;
}

/** The one badge, or all of a panel's. */
export function SampleResults<Sample extends SampleSummary>({
  sample,
  Status,
}: {
  sample: Sample;
  Status: Status<Sample>;
}): ReactNode {
  const results = panelResults(sample);
  return results.length === 0 ? <Status sample={sample} /> : <NamedResults results={results} Status={Status} />;
}

/** Shows every test of a panel, and chooses the one to look into. Nothing for a single assay. */
export function TestChoice<Sample extends SampleSummary>(props: {
  sample: Sample;
  Status: Status<Sample>;
  onChange: (testId: number) => void;
}): ReactNode {
  const { sample, Status, onChange } = props;
  if (sample.tests.length === 1) return null;
  return (
    <div className="test-choice" role="group" aria-label="Tests">
      {eachTest(sample).map((test) => (
        <button
          key={test.testId}
          type="button"
          aria-pressed={test.testId === sample.testId}
          onClick={() => onChange(test.testId)}
        >
          <span className="truncate" title={test.assay}>
            {test.assay}
          </span>
          <Status sample={test} />
        </button>
      ))}
    </div>
  );
}
