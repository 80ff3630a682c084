import { html } from 'hono/html';
import type { QuantityCard } from '../../../src-shared/api/models.ts';
import { capitalised } from '../../../src-shared/format.ts';
import { headingOf } from '../../../src-shared/formats/tables/quantity-headings.ts';
import type { HeldOutValue } from '../../../src-shared/learn/quantity/figures.ts';
import {
  describeRange,
  errorsInWords,
  figureInWords,
  firstRepeat,
  HEADLINE_FIGURES,
} from '../../../src-shared/learn/quantity/wording.ts';
import { describePoints } from '../../../src-shared/learn/transfer/wording.ts';
import type { CardParts } from './card-parts.ts';
import { type Markup, typed } from './document.ts';
import { plot, type PlotLine, span } from './plot.ts';

type Coordinate = (sample: HeldOutValue) => number;

const HALF_PAGE = { width: 330, height: 230 };

function scatter(samples: HeldOutValue[], x: Coordinate, y: Coordinate): PlotLine[] {
  return [true, false].flatMap((familiar) => {
    const own = samples.filter((sample) => sample.familiar === familiar);
    return own.length > 0
      ? { name: familiar ? 'Given a value' : 'Declined', x: own.map(x), y: own.map(y), scatter: true }
      : [];
  });
}

function agreement({ report, heldOut, quantity, transfer }: QuantityCard): Markup {
  const { bias, limitsOfAgreement, rmse, repeats } = report;
  const [samples, points] = [firstRepeat(heldOut), describePoints(repeats, transfer)];
  const ends = span(samples.map(({ reference, predicted }) => [reference, predicted]));
  const titled = (name: string): string => headingOf({ ...quantity, name });
  const [lower, upper] = limitsOfAgreement;
  const predicted = plot({
    ...HALF_PAGE,
    xLabel: titled('Reference'),
    yLabel: titled('Predicted'),
    lines: [
      ...scatter(
        samples,
        ({ reference }) => reference,
        (sample) => sample.predicted,
      ),
      { name: 'Perfect agreement', x: ends, y: ends, faint: true },
    ],
  });
  const differences = plot({
    ...HALF_PAGE,
    xLabel: titled('Mean of the two'),
    yLabel: titled('Predicted − reference'),
    lines: [
      ...scatter(
        samples,
        (sample) => (sample.reference + sample.predicted) / 2,
        (sample) => sample.predicted - sample.reference,
      ),
      {
        name: 'Bias and limits',
        x: [lower, bias, upper].flatMap(() => [...ends, ends[1]]),
        y: [lower, bias, upper].flatMap((level) => [level, level, NaN]),
        faint: true,
      },
    ],
  });
  return html`<h2>Predicted against reference, and Bland-Altman</h2>
    <p>
      The 95% limits of agreement are ${typed(errorsInWords(limitsOfAgreement, rmse, quantity))}.
      ${points && `Points: ${points.toLowerCase()}.`}
    </p>
    <div class="side-by-side">${predicted} ${differences}</div>`;
}

function coefficients({ report, technique, range }: QuantityCard): Markup | false {
  const { coefficients: curve } = report.diagnostics;
  if (!curve) return false;
  const isInfrared = technique === 'ftir';
  return html`<h2>Coefficients along the spectrum</h2>
    ${plot({
      width: 690,
      height: 190,
      xLabel: `${isInfrared ? 'Wavenumber' : 'Raman shift'} (cm⁻¹)`,
      yLabel: 'Coefficient',
      xDomain: isInfrared ? range.toReversed() : range,
      lines: [{ name: 'How the value rises with the signal at each point', ...curve }],
    })}`;
}

export function quantityParts(card: QuantityCard): CardParts {
  const { report, quantity } = card;
  return {
    subject: capitalised(quantity.name),
    figures: HEADLINE_FIGURES.map((figure) => {
      const { name, value, interval } = figureInWords(figure, report, quantity);
      return [name, html`${typed(value)} <small>(${interval})</small>`];
    }),
    remark: html`<p>${typed(describeRange(report, quantity))}</p>`,
    agreement: agreement(card),
    plots: coefficients(card),
    patients: String(report.patients),
  };
}
