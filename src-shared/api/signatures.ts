/**
 * `repeat`: the specimen is to be measured again, or is being, and nothing released stands meanwhile.
 * `amended`: something was signed, and the scans, the result or the patient's details have changed since.
 * `withdrawn`: rejected after a release.
 */
export type ReviewState = 'pending' | 'repeat' | 'amended' | 'released' | 'rejected' | 'withdrawn';

export const MEANINGS = {
  release: 'Reviewed and released',
  amendment: 'Amended and released',
  rejection: 'Specimen rejected',
  withdrawal: 'Result withdrawn',
};

/** The meaning of a rejection that leaves the specimen's other tests standing. */
export const TEST_CANCELLED = 'Test cancelled';

export interface Signature {
  id: number;
  sampleId: number;
  testId: number;
  /** Null for a rejection, which is of the specimen and reports no result. */
  resultId: number | null;
  decision: 'released' | 'rejected';
  /** The signature before it on this test, which it corrects or withdraws. */
  amendsId: number | null;
  signedAt: number;
  signer: string;
  username: string;
  kind: keyof typeof MEANINGS;
  /** Its kind in the words that were signed. */
  meaning: string;
  /** For the report. A rejection and an amendment always have one, their reason. */
  comment: string;
  /** Why it was released although a control was missing or had failed. */
  controlOverride: string | null;
  /** The patient's ID and details as they were signed. */
  patient: string;
  patientName: string;
  secondId: string;
  birthDate: string;
}
