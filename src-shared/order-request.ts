import type { ClinicalValue } from './learn/variables/predictors.ts';
import type { OrderFacts } from './order-facts.ts';

/** Where laboratory systems put what is printed on the tube. Before version 2.5, HL7 has no field for it. */
export const TUBE_FIELDS = ['SPM-2', 'SPM-2.2', 'SAC-3', 'OBR-3', 'OBR-2', 'OBR-18', 'OBR-20'] as const;

export type TubeField = (typeof TUBE_FIELDS)[number];

/** One order of a message, or one row of a sheet. What it does not say is empty or null. */
export interface OrderRequest {
  action: 'new' | 'change' | 'cancel';
  patient: string;
  sample: string | null;
  name: string;
  secondId: string;
  birthDate: string;
  values?: ClinicalValue[];
  /** Left out where it says nothing more. */
  facts?: OrderFacts;
  /** A second code for the same test. */
  alternateCode?: string;
  /** Everything in a message that could be its tube's ID. */
  labels?: Record<TubeField, string>;
  /** When a message was written, by its sender's clock. */
  statedAt?: number;
  /** It is known to come after its order's cancellation, even if the two state the same time. */
  isInSequence?: boolean;
}
