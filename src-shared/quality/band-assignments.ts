import type { Range, Technique } from '../spectrum/spectrum.ts';

/** Where liquid water absorbs most: its libration, bend and stretch. */
export const WATER_BANDS: Range[] = [
  [400, 900],
  [1580, 1700],
  [3000, 3700],
];

/** The usual readings for biofluids. Bands overlap, so each is a likely origin and no proof of one. */
const ASSIGNMENTS: Record<Technique, [low: number, high: number, assignment: string][]> = {
  ftir: [
    [800, 900, 'Sugar ring and sugar-phosphate vibrations (carbohydrates, nucleic acids)'],
    [900, 950, 'C–C and C–O stretch (carbohydrates, nucleic acid backbone)'],
    [950, 1000, 'Phosphate and ribose stretch (nucleic acids, phosphorylated proteins)'],
    [1000, 1060, 'C–O stretch (glucose, glycogen, glycoproteins)'],
    [1060, 1100, 'Symmetric PO₂⁻ and C–O stretch (nucleic acids, phospholipids, sugars)'],
    [1100, 1140, 'C–O stretch (lactate, ribose of RNA)'],
    [1140, 1190, 'C–O stretch (carbohydrates, esters, protein side chains)'],
    [1210, 1260, 'Asymmetric PO₂⁻ stretch and amide III (nucleic acids, phospholipids, proteins)'],
    [1260, 1350, 'Amide III (proteins)'],
    [1370, 1425, 'Symmetric COO⁻ stretch (amino acids, fatty acids)'],
    [1425, 1480, 'CH₂ and CH₃ bend (lipids, proteins)'],
    [1500, 1525, 'Tyrosine ring and amide II (proteins)'],
    [1525, 1590, 'Amide II (proteins)'],
    [1600, 1642, 'Amide I, β-sheet (proteins such as immunoglobulins); water’s bend'],
    [1642, 1665, 'Amide I, α-helix (proteins such as albumin)'],
    [1665, 1705, 'Amide I, turns and β-sheet (proteins)'],
    [1715, 1760, 'Ester C=O stretch (lipids)'],
    [2040, 2075, 'C≡N stretch (thiocyanate of saliva)'],
    [2300, 2390, 'Carbon dioxide in the air, not the specimen'],
    [2835, 2885, 'Symmetric CH₂ and CH₃ stretch (lipids)'],
    [2900, 2985, 'Asymmetric CH₂ and CH₃ stretch (lipids, proteins)'],
    [3000, 3025, '=C–H stretch (unsaturated lipids)'],
    [3040, 3100, 'Amide B (proteins)'],
    [3200, 3350, 'Amide A, N–H stretch (proteins)'],
    [3350, 3650, 'O–H stretch (water, carbohydrates)'],
  ],
  raman: [
    [495, 550, 'S–S stretch (proteins)'],
    [615, 630, 'Phenylalanine ring twist'],
    [635, 652, 'Tyrosine ring twist'],
    [695, 730, 'Cholesterol, choline and adenine'],
    [745, 768, 'Tryptophan ring breathing'],
    [775, 795, 'Nucleic acid bases and backbone'],
    [820, 862, 'Tyrosine doublet and proline (proteins)'],
    [870, 890, 'Tryptophan'],
    [925, 965, 'C–C backbone stretch, α-helix (proteins)'],
    [995, 1012, 'Phenylalanine ring breathing'],
    [1025, 1040, 'Phenylalanine C–H bend'],
    [1055, 1100, 'C–C and PO₂⁻ stretch (lipids, nucleic acids)'],
    [1115, 1135, 'C–N and C–C stretch (proteins, lipids, glucose)'],
    [1148, 1165, 'C–C stretch (carotenoids)'],
    [1168, 1215, 'Tyrosine, phenylalanine and tryptophan'],
    [1225, 1295, 'Amide III (proteins)'],
    [1295, 1350, 'CH₂ twist and C–H bend (lipids, proteins, tryptophan)'],
    [1430, 1475, 'CH₂ and CH₃ bend (lipids, proteins)'],
    [1508, 1535, 'C=C stretch (carotenoids)'],
    [1545, 1625, 'Aromatic rings (tryptophan, phenylalanine, tyrosine)'],
    [1635, 1690, 'Amide I (proteins) and C=C stretch (lipids)'],
    [1725, 1755, 'Ester C=O stretch (lipids)'],
    [2050, 2080, 'C≡N stretch (thiocyanate of saliva)'],
    [2830, 3000, 'C–H stretch (lipids, proteins)'],
  ],
};

/** The usual biochemical assignment of a wavenumber in a biofluid; null where it has none. */
export function assignBand(wavenumber: number, technique: Technique): string | null {
  return ASSIGNMENTS[technique].find(([low, high]) => low <= wavenumber && wavenumber < high)?.[2] ?? null;
}
