import { hash, randomBytes, randomInt, scrypt, timingSafeEqual } from 'node:crypto';
import { range } from 'd3-array';

type Cost = { N: number; r: number; p: number };

/** One of the settings that OWASP's password storage guide gives as equally strong; it needs 32 MB. */
const COST: Cost = { N: 2 ** 15, r: 8, p: 3 };
const KEY_BYTES = 32;
/** Without 0, 1, I and O, which are misread from paper. */
const CODE_LETTERS = '23456789ABCDEFGHJKLMNPQRSTUVWXYZ';

function derive(password: string, salt: string, cost: Cost): Promise<Buffer> {
  return new Promise((resolve, reject) =>
    scrypt(password.normalize('NFKC'), salt, KEY_BYTES, { ...cost, maxmem: 2 ** 27 }, (error, key) =>
      error ? reject(error) : resolve(key),
    ),
  );
}

/** The hash names its own cost, so that the cost can rise without spoiling older passwords. */
export async function hashPassword(password: string): Promise<string> {
  const salt = randomBytes(16).toString('hex');
  return ['scrypt', COST.N, COST.r, COST.p, salt, (await derive(password, salt, COST)).toString('hex')].join('$');
}

export async function isPassword(password: string, stored: string): Promise<boolean> {
  const [, N, r, p, salt, key] = stored.split('$');
  const offered = await derive(password, salt, { N: Number(N), r: Number(r), p: Number(p) });
  return timingSafeEqual(offered, Buffer.from(key, 'hex'));
}

/** A key that is as slow to derive as a password's hash. */
export const slowKey = (secret: string, salt: string): Promise<Buffer> => derive(secret, salt, COST);

/** For a person to type. Each letter is five random bits. */
export function newCode(groups: number, letters: number): string {
  const group = (): string => String.fromCharCode(...range(letters).map(() => CODE_LETTERS.charCodeAt(randomInt(32))));
  return range(groups).map(group).join('-');
}

/** The same however it was typed. */
export const plainCode = (code: string): string => code.toUpperCase().replace(/[\s\p{Pd}]/gu, '');

/** 100 random bits, which need no slow hash. */
export const newRecoveryCode = (): string => newCode(4, 5);

export const hashRecoveryCode = (code: string): string => hash('sha256', plainCode(code));

/** For a program to show. */
export const newSecret = (): string => randomBytes(24).toString('base64url');

export function isSecret(offered: string, secret: string): boolean {
  const [a, b] = [Buffer.from(offered), Buffer.from(secret)];
  return a.length === b.length && timingSafeEqual(a, b);
}
