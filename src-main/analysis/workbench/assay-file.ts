import { z } from 'zod';
import { parseModel } from '../../../src-shared/learn/model.ts';
import { firstProblem } from '../../../src-shared/learn/recipes/recipe.ts';
import { type Protocol, protocolSchema } from '../../../src-shared/quality/protocol.ts';
import { Refusal } from '../../../src-shared/refusal.ts';
import { describeModel } from './describe-model.ts';
import type { DescribedModel } from './requests.ts';

const FORMAT = 'amide-assay';
const VERSION = 1;

const assayFileSchema = z.object({
  name: z.string().trim().min(1).max(200),
  protocol: protocolSchema,
  /** Each model's file as it is, so that its digest is the same on every station. The oldest comes first. */
  models: z.array(z.string()).max(1000),
});

export function writeAssayFile(assay: z.infer<typeof assayFileSchema>): Uint8Array {
  return new TextEncoder().encode(JSON.stringify({ format: FORMAT, version: VERSION, ...assay }));
}

function jsonOrNull(bytes: Uint8Array): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(bytes));
  } catch {
    return null;
  }
}

export function readAssayFile(bytes: Uint8Array): { name: string; protocol: Protocol; models: DescribedModel[] } {
  const json = jsonOrNull(bytes);
  const heading = z.object({ format: z.literal(FORMAT), version: z.int() }).safeParse(json);
  if (!heading.success) throw new Refusal('This is not an Amide assay file, or it has been cut short.');
  if (heading.data.version > VERSION) throw new Refusal('This assay comes from a newer Amide. Update Amide to use it.');
  const parsed = assayFileSchema.safeParse(json);
  if (!parsed.success) throw new Refusal(`The assay file is damaged. ${firstProblem(parsed.error)}`);
  return { ...parsed.data, models: parsed.data.models.map((text) => describeModel(parseModel(text), text)) };
}
