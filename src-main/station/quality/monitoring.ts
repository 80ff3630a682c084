import { median, quantile, range, sum } from 'd3-array';
import type { Agreement, Period } from '../../../src-shared/api/quality.ts';
import { startOfDay } from '../../../src-shared/days.ts';
import { identifierKey } from '../../../src-shared/identifiers.ts';
import { USUAL_DISTANCE } from '../../../src-shared/learn/familiarity.ts';
import { type Rate, rate } from '../../../src-shared/learn/validation/call-zone.ts';
import { isCalledPositive } from '../../../src-shared/lifecycle/review-order.ts';
import { getBench } from '../../store/benches.ts';
import type { Database } from '../../store/database.ts';
import { getModel, trainingPatients } from '../../store/models.ts';
import {
  diagnosisSlices,
  type DiagnosisTally,
  type MonitoredSample,
  samplesBetween,
  tallyDiagnoses,
} from '../../store/monitoring.ts';
import type { Handlers } from '../calls/handler.ts';
import { inSlices } from '../transactions/in-slices.ts';

const MOST_DAYS_SHOWN_SINGLY = 31;

function share<Item>(items: Item[], counts: (item: Item) => boolean): Rate {
  return rate(items.filter(counts).length, items.length);
}

function summarise(start: number, samples: MonitoredSample[]): Period {
  const screened = samples.filter(({ status }) => status !== 'invalid' && status !== 'collected');
  const minutes = samples.flatMap(({ turnaroundMs }) => (turnaroundMs === null ? [] : turnaroundMs / 60_000));
  const [medianMinutes = 0, slowestTenthMinutes = 0] = [median(minutes), quantile(minutes, 0.9)];
  return {
    start,
    samples: samples.length,
    invalid: share(samples, ({ status }) => status === 'invalid'),
    unfamiliar: share(screened, ({ status }) => status === 'unfamiliar'),
    indeterminate: share(screened, ({ status }) => status === 'indeterminate'),
    positive: share(
      screened.filter(({ call }) => call !== null),
      ({ calledPositive }) => calledPositive === 1,
    ),
    turnaround: minutes.length > 0 ? { medianMinutes, slowestTenthMinutes } : null,
    distance: median(screened, ({ distance }) => distance) ?? null,
    shift: median(samples, ({ axisShift }) => axisShift) ?? null,
  };
}

async function agreementOf(db: Database, benchId: number, modelId: number): Promise<Agreement> {
  const model = getModel(db, modelId);
  const { classes, positive = '' } = model;
  const training = trainingPatients(db, modelId);
  const classOf = new Map(classes.map((label) => [identifierKey(label), label]));
  const tallies = (
    await inSlices(diagnosisSlices(db), (slice) => tallyDiagnoses(db, benchId, modelId, training, slice))
  ).flat();
  const later = tallies.filter(({ wasTrainedOn }) => !wasTrainedOn);
  const cases = later.flatMap((tally) => {
    const diagnosis = classOf.get(identifierKey(tally.diagnosis));
    return diagnosis === undefined ? [] : { ...tally, diagnosis };
  });
  const total = (some: DiagnosisTally[], counts: (tally: DiagnosisTally) => boolean = () => true): number =>
    sum(some.filter(counts), ({ count }) => count);
  const rateOf = (some: DiagnosisTally[], counts: (tally: DiagnosisTally) => boolean): Rate =>
    rate(total(some, counts), total(some));
  const called = cases.filter(({ call }) => call !== null);
  const withIt = called.filter(({ diagnosis }) => diagnosis === positive);
  const withoutIt = called.filter(({ diagnosis }) => diagnosis !== positive);
  return {
    classes,
    positive,
    rows: classes.map((diagnosis) => {
      const times = (call: string | null): number =>
        total(cases, (one) => one.diagnosis === diagnosis && one.call === call);
      return { diagnosis, calls: classes.map(times), noCall: times(null) };
    }),
    positiveAgreement: rateOf(withIt, ({ call }) => isCalledPositive(call, model)),
    negativeAgreement: rateOf(withoutIt, ({ call }) => !isCalledPositive(call, model)),
    overall: rateOf(called, ({ call, diagnosis }) => call === diagnosis),
    callRate: rateOf(cases, ({ call }) => call !== null),
    trainingLeftOut: total(tallies) - total(later),
    knowsTraining: training.length > 0,
    otherDiagnoses: total(later) - total(cases),
  };
}

export const monitoringHandlers = (db: Database): Handlers<'monitoring.*'> => ({
  'monitoring.get': async ({ benchId, days }) => {
    const { modelId } = getBench(db, benchId);
    const periodDays = days > MOST_DAYS_SHOWN_SINGLY ? 7 : 1;
    const count = Math.ceil(days / periodDays);
    const starts = range(count).map((place) => startOfDay(Date.now(), 1 - (count - place) * periodDays));
    const byPeriod = await inSlices(starts.entries(), ([place, start]) =>
      samplesBetween(db, benchId, start, starts.at(place + 1) ?? Infinity),
    );
    return {
      whole: summarise(starts[0], byPeriod.flat()),
      periods: await inSlices(starts.entries(), ([place, start]) => summarise(start, byPeriod[place])),
      periodDays,
      usualDistance: USUAL_DISTANCE,
      agreement: modelId === null ? null : await agreementOf(db, benchId, modelId),
    };
  },
});
