/** The test code of an assay that has been given none. */
export const madeUpCode = (assayId: number): string => `AMIDE-${assayId}`;
export const isMadeUpCode = (code: string): boolean => /^AMIDE-\d+$/.test(code);
