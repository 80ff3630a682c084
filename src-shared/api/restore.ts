import { formatCount, formatDateTime } from '../format.ts';

export interface LostSignature {
  signedAt: number;
  signer: string;
  meaning: string;
  /** This, the tube and the result are null for a caller who is not signed in. */
  patient: string | null;
  sample: string | null;
  /** The call or, where there was none, the status. Null for a rejection. */
  result: string | null;
  /** MSH-10 of its messages that the receiver has, or may have. */
  messageIds: string[];
}

/** What restoring a backup would do. */
export interface RestorePreview {
  /** The time of the backup's last audit entry. */
  backupAt: number;
  /** What its check found wrong. */
  problems: string[];
  /** Oldest first. */
  lost: LostSignature[];
  /** Null where the station's own database could be read. Otherwise `lost` is whole only up to this time. */
  knownUntil: number | null;
  /** The same station's, oldest first. */
  laterBackups: string[];
}

export function withoutPatients(preview: RestorePreview): RestorePreview {
  return { ...preview, lost: preview.lost.map((one) => ({ ...one, patient: null, sample: null, result: null })) };
}

export function describeLoss({ lost }: RestorePreview): string {
  return `Restoring this backup would lose ${formatCount(lost.length, 'signature')}.`;
}

export function describeLostSignature(lost: LostSignature): string {
  const { signedAt, patient, sample, meaning, result, signer, messageIds } = lost;
  const sent = messageIds.length > 0 && `sent as ${messageIds.join(' and ')}`;
  return [formatDateTime(signedAt), patient, sample, meaning, result, signer, sent].filter(Boolean).join(', ');
}

/** What else to know before a restore. */
export function restoreCautions({ knownUntil, laterBackups }: RestorePreview): string[] {
  return [
    laterBackups.length > 0 && `There is a later backup of the same station: ${laterBackups.at(-1)}.`,
    knownUntil !== null &&
      `Amide can read no record of that station after ${formatDateTime(knownUntil)}, so it cannot list what was signed since. Compare with your reports and your laboratory system.`,
  ].filter((caution) => caution !== false);
}
