import { type ComponentType, type ReactNode, use } from 'react';
import type { SettingsView } from '../../src-shared/api/settings.ts';
import { AccountsSection, LabSection } from '../accounts/accounts-section.tsx';
import { SignedIn } from '../accounts/session.ts';
import { OrdersSection } from '../orders/orders-section.tsx';
import { BackupSection } from '../records/backup-section.tsx';
import { OutboxSection } from '../records/outbox-section.tsx';
import { WordingSection } from '../records/wording-section.tsx';
import { useLink } from '../seats/link.ts';
import { SeatsSection } from '../seats/seats-section.tsx';
import { useCall } from '../station/queries.ts';
import { Page, Tabs } from '../ui/layout.tsx';
import { navigate, useRoute } from '../ui/route.ts';
import { ErrorNotice } from '../ui/status.tsx';
import { AssaySection } from './assay-section.tsx';
import { FolderSection } from './folder-section.tsx';
import { IdentitySection } from './identity-section.tsx';
import { StationSection } from './station-section.tsx';
import './settings.css';

const SECTIONS: { id: string; label: string; View: ComponentType<{ settings: SettingsView }> }[] = [
  { id: 'folders', label: 'Folders', View: FolderSection },
  { id: 'assays', label: 'Protocols and models', View: AssaySection },
  { id: 'identity', label: 'IDs and timing', View: IdentitySection },
  { id: 'accounts', label: 'Accounts', View: AccountsSection },
  { id: 'lab', label: 'Laboratory', View: LabSection },
  { id: 'wording', label: 'Report wording', View: WordingSection },
  { id: 'orders', label: 'Orders', View: OrdersSection },
  { id: 'hl7', label: 'HL7', View: OutboxSection },
  { id: 'seats', label: 'Seats', View: SeatsSection },
  { id: 'backup', label: 'Backup', View: BackupSection },
  { id: 'station', label: 'This station', View: StationSection },
];

/** All that is of use at a seat, or to a read-only account. */
const PERSONAL = SECTIONS.filter(({ id }) => id === 'accounts' || id === 'station');

export default function SettingsScreen(): ReactNode {
  const { data: settings, error } = useCall('settings.get', {});
  const [, sectionId] = useRoute();
  const [link, person] = [useLink(), use(SignedIn)];
  const sections = link || person?.role === 'viewer' ? PERSONAL : SECTIONS;
  return (
    <Page title="Settings">
      <ErrorNotice error={error} />
      {settings && (
        <Tabs
          fill
          label="Settings"
          value={(sections.find(({ id }) => id === sectionId) ?? sections[0]).id}
          onChange={(id) => navigate('settings', id)}
          tabs={sections.map(({ id, label, View }) => ({ id, label, content: <View settings={settings} /> }))}
        />
      )}
    </Page>
  );
}
