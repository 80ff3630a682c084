import { X509Certificate } from 'node:crypto';
import { isSecret } from '../accounts/secrets.ts';
import { pairingKey, type PairingRequest, proofOf } from './pairing.ts';
import type { Identity } from './seat-file.ts';

const LIFE_MS = 10 * 60_000;
const TRIES = 5;

/** A code that a manager has made for one seat. It is kept only in memory, and only as its key. */
export class Invitation {
  readonly name: string;
  readonly actor: string;
  readonly expiresAt = Date.now() + LIFE_MS;
  triesLeft = TRIES;
  /** The clock can be set back, and this one stands still while the computer sleeps, so both count. */
  readonly #endsAt = performance.now() + LIFE_MS;
  readonly #key: Buffer;

  private constructor(name: string, actor: string, key: Buffer) {
    this.name = name;
    this.actor = actor;
    this.#key = key;
  }

  static async of(name: string, actor: string, code: string, { cert }: Identity): Promise<Invitation> {
    return new Invitation(name, actor, await pairingKey(code, new X509Certificate(cert).fingerprint256));
  }

  get isOpen(): boolean {
    return this.triesLeft > 0 && Date.now() < this.expiresAt && performance.now() < this.#endsAt;
  }

  /** Answers the station's own proof, or null where the seat's is wrong. */
  tryWith({ secret, proof }: PairingRequest): string | null {
    this.triesLeft--;
    return isSecret(proof, proofOf('seat', this.#key, secret)) ? proofOf('station', this.#key, secret) : null;
  }
}
