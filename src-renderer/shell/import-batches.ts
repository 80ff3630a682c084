import { inMeasuringOrder } from '../../src-shared/formats/measuring-order.ts';
import type { PickedFile } from './picked-files.ts';

const BATCH_FILES = 50;
/** More would hold up the main process, which copies each batch three times. */
const BATCH_BYTES = 2 * 2 ** 20;

/** The station files each batch as it comes, so the order of measuring must hold from one to the next. */
export function* importBatches(files: readonly PickedFile[]): Generator<PickedFile[]> {
  let batch: PickedFile[] = [];
  let size = 0;
  for (const picked of inMeasuringOrder(files.map((one) => ({ ...one, modifiedAt: one.file.lastModified })))) {
    if (batch.length === BATCH_FILES || (batch.length > 0 && size + picked.file.size > BATCH_BYTES)) {
      yield batch;
      [batch, size] = [[], 0];
    }
    batch.push(picked);
    size += picked.file.size;
  }
  yield batch;
}
