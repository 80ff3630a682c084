import type { Technique } from '../spectrum/spectrum.ts';
import type { Band } from './bands.ts';

// Infrared heights are absorbances for one bounce on diamond at 45 degrees. Water's and ethanol's follow from their
// optical constants by Fresnel's equations; the others are typical of published spectra.

// prettier-ignore
export const WATER: Band[] = [
  [3701, 98, -0.011], [3284, 428, 0.357], [3072, 226, -0.071], [2168, 473, 0.018], [1641, 75, 0.109],
  [1601, 250, 0.033], [1103, 911, 0.044], [710, 269, 0.191], [461, 318, 0.514],
];

// prettier-ignore
export const ETHANOL: Band[] = [
  [3319, 260, 0.123], [2973, 24, 0.135], [2927, 45, 0.06], [2880, 50, 0.08], [1455, 35, 0.06], [1421, 40, 0.055],
  [1379, 24, 0.07], [1329, 70, 0.05], [1274, 24, 0.03], [1087, 26, 0.23], [1045, 17, 0.46], [1042, 50, 0.16],
  [880, 12, 0.19], [878, 30, 0.055], [803, 20, 0.025], [644, 190, 0.075],
];

/** At 4 cm-1 resolution, the strongest line being 1. */
// prettier-ignore
export const VAPOUR: Band[] = [
  [1339, 0.18], [1362, 0.14], [1375, 0.14], [1396, 0.3], [1419, 0.3], [1437, 0.26], [1457, 0.52], [1473, 0.48],
  [1489, 0.4], [1498, 0.3], [1507, 0.83], [1521, 0.57], [1541, 0.9], [1558, 1], [1576, 0.3], [1616, 0.3], [1624, 0.3],
  [1635, 0.48], [1653, 0.74], [1670, 0.35], [1684, 0.57], [1699, 0.65], [1717, 0.52], [1734, 0.44], [1749, 0.4],
  [1772, 0.35], [1792, 0.26], [1830, 0.2], [1844, 0.18], [1869, 0.2], [3566, 0.26], [3587, 0.26], [3618, 0.3],
  [3629, 0.4], [3649, 0.48], [3676, 0.4], [3689, 0.35], [3710, 0.35], [3735, 0.48], [3749, 0.4], [3801, 0.26],
  [3820, 0.26], [3838, 0.22],
].map(([centre, height]) => [centre, 6.5, height]);

// prettier-ignore
export const CARBON_DIOXIDE: Band[] = [[2361, 19, 0.93], [2340, 18, 0.42], [2326, 36, 0.3], [668, 6, 0.4]];

/** The light that reaches the detector through a diamond, which itself absorbs from 1900 to 2300. */
// prettier-ignore
export const SINGLE_BEAM: Band[] = [[1300, 900, 1], [2700, 1000, 0.6], [3900, 900, 0.3], [2030, 300, -0.3]];

/** Grease and silicone, left on a surface that was badly wiped. */
// prettier-ignore
export const RESIDUE: Band[] = [
  [2922, 30, 1], [2852, 22, 0.65], [1742, 24, 0.8], [1462, 26, 0.3], [1260, 16, 0.35], [1160, 60, 0.4], [800, 30, 0.3],
];

/** Transport medium is mostly sugar. */
// prettier-ignore
export const MEDIUM: Band[] = [
  [3300, 330, 0.35], [2925, 90, 0.12], [1630, 90, 0.1], [1410, 110, 0.2], [1135, 50, 0.4], [1075, 70, 0.9],
  [1030, 60, 0.5], [985, 40, 0.3],
];

/** A polypropylene tube, by Raman. */
// prettier-ignore
export const TUBE: Band[] = [
  [808, 12, 1], [841, 14, 0.75], [972, 12, 0.5], [997, 10, 0.25], [1037, 22, 0.25], [1151, 13, 0.62], [1166, 14, 0.48],
  [1218, 13, 0.2], [1329, 12, 0.6], [1436, 14, 0.3], [1459, 20, 1],
];

export type Analyte = 'glucose' | 'protein';

export interface Constituent {
  bands: Band[];
  /** The relative standard deviation of its amount between patients. */
  spread: number;
  /** How many of those deviations disease adds, for each unit of class separation. */
  disease: number;
  /** What the laboratory counts it as, and how much of that a typical serum has of it, in the analyte's unit. */
  analyte?: [Analyte, typical: number];
}

// prettier-ignore
const ALBUMIN: Band[] = [
  [3288, 130, 0.11], [3315, 280, 0.055], [3062, 70, 0.025], [2958, 36, 0.035], [2930, 40, 0.03], [2872, 30, 0.018],
  [1650, 48, 0.25], [1590, 60, 0.04], [1541, 46, 0.2], [1515, 18, 0.03], [1452, 38, 0.065], [1397, 44, 0.085],
  [1308, 70, 0.05], [1243, 55, 0.05], [1168, 40, 0.018], [1100, 110, 0.018], [680, 220, 0.08],
];
// prettier-ignore
const GLOBULIN: Band[] = [
  [3278, 120, 0.055], [3315, 280, 0.03], [2962, 36, 0.015], [1686, 34, 0.035], [1634, 38, 0.14], [1534, 50, 0.1],
  [1448, 38, 0.03], [1400, 44, 0.035], [1236, 48, 0.035], [1072, 80, 0.02], [690, 220, 0.04],
];
// prettier-ignore
const LIPID: Band[] = [
  [3010, 20, 0.004], [2924, 30, 0.035], [2853, 22, 0.022], [1740, 26, 0.016], [1465, 24, 0.008], [1170, 40, 0.008],
];
// prettier-ignore
const SUGAR: Band[] = [[3330, 260, 0.012], [1150, 30, 0.008], [1108, 30, 0.012], [1078, 36, 0.022], [1033, 42, 0.022], [990, 30, 0.006]];
// prettier-ignore
const PHOSPHATE: Band[] = [[1240, 45, 0.012], [1084, 44, 0.014], [970, 26, 0.006], [930, 30, 0.004]];

export const SERUM_INFRARED: Constituent[] = [
  { bands: ALBUMIN, spread: 0.05, disease: -0.4, analyte: ['protein', 42] },
  { bands: GLOBULIN, spread: 0.08, disease: 0.6, analyte: ['protein', 28] },
  { bands: LIPID, spread: 0.15, disease: -0.3 },
  { bands: SUGAR, spread: 0.12, disease: 0.4, analyte: ['glucose', 5.2] },
  { bands: PHOSPHATE, spread: 0.12, disease: 0.5 },
];

/** ATR shows the strong amide bands a little below where a slide does. */
const onSlide = (bands: Band[]): Band[] =>
  bands.map(([centre, width, height]) => [centre > 1520 && centre < 1700 ? centre + 6 : centre, width, height]);

// prettier-ignore
export const SALIVA_INFRARED: Constituent[] = [
  { bands: onSlide(ALBUMIN), spread: 0.06, disease: -0.3 },
  { bands: onSlide(GLOBULIN), spread: 0.08, disease: 0.5 },
  { bands: LIPID, spread: 0.15, disease: 0 },
  // Mucins, then nucleic acids.
  { bands: [[3340, 250, 0.1], [1125, 60, 0.05], [1076, 70, 0.1], [1035, 60, 0.05]], spread: 0.12, disease: 0.5 },
  { bands: [[1240, 50, 0.03], [1084, 44, 0.03], [985, 36, 0.015], [930, 30, 0.006]], spread: 0.12, disease: 0.65 },
];

export const THIOCYANATE: Band[] = [[2058, 28, 0.02]];

/** Heights against phenylalanine's. */
// prettier-ignore
export const SERUM_RAMAN: Constituent[] = [
  // Protein, aromatic side chains, carotenoids, lipid and sugar.
  {
    bands: [
      [510, 30, 0.15], [622, 11, 0.12], [940, 40, 0.3], [1003, 9, 1], [1032, 12, 0.22], [1127, 18, 0.2],
      [1260, 60, 0.4], [1335, 45, 0.45], [1449, 34, 0.9], [1605, 16, 0.18], [1657, 42, 0.85],
    ],
    spread: 0.04,
    disease: 0,
    analyte: ['protein', 63],
  },
  { bands: [[644, 11, 0.15], [758, 13, 0.22], [829, 14, 0.2], [852, 16, 0.3], [1208, 14, 0.2], [1552, 16, 0.12]], spread: 0.08, disease: 0.55, analyte: ['protein', 7] },
  { bands: [[1006, 14, 0.1], [1156, 15, 0.4], [1520, 20, 0.45]], spread: 0.15, disease: -0.6 },
  { bands: [[717, 14, 0.08], [1080, 36, 0.15], [1302, 24, 0.2], [1440, 26, 0.2], [1742, 24, 0.05]], spread: 0.14, disease: -0.4 },
  { bands: [[910, 24, 0.06], [1062, 24, 0.1], [1122, 24, 0.12]], spread: 0.14, disease: 0.45, analyte: ['glucose', 5.2] },
];

/** Bicarbonate and other salts, which the body holds nearly constant. A film's thickness is told from them. */
// prettier-ignore
export const SALTS: Record<Technique, Band[]> = {
  ftir: [[1358, 40, 0.02], [1005, 24, 0.006], [834, 14, 0.008]],
  raman: [[1017, 10, 0.12], [1365, 18, 0.15], [981, 9, 0.15]],
};
