import type { ReactNode } from 'react';
import { useCall } from '../station/queries.ts';
import { href } from '../ui/route.ts';
import { Notice } from '../ui/status.tsx';

/** For whoever releases results, and may never open the card. */
export function ModelsInDoubt(): ReactNode {
  const { data: settings } = useCall('settings.get', {});
  return settings?.assays.flatMap(({ id: assayId, name, models }) =>
    models
      .filter(({ state, openObjections }) => state === 'approved' && openObjections.length > 0)
      .map(({ id, openObjections }) => (
        <Notice key={id} tone="bad" title={`The model of ${name} is in doubt, so its results cannot be released.`}>
          {openObjections[0]} <a href={href('assays', assayId, 'models', id)}>Open its card</a>
        </Notice>
      )),
  );
}
