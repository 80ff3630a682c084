import { type LucideIcon, ShieldX, Unplug } from 'lucide-react';
import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react';
import type { Link } from '../../src-shared/api/seats.ts';
import { useCall } from '../station/queries.ts';
import { queryClient } from '../station/query-client.ts';
import { LinkButtons } from './link-buttons.tsx';
import './seats.css';

/** Over everything, open dialogs too, which keep what was typed. The idle lock cannot reach this PC, so nothing shows through. */
function Cover(props: { link: Link; icon: LucideIcon; title: string; children: ReactNode }): ReactNode {
  const { link, icon: Icon, title, children } = props;
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Whoever was typing must not press one of its buttons.
    dialog?.focus();
    return () => dialog?.close();
  }, []);
  return (
    <dialog
      ref={element}
      className="dialog link-cover"
      role="alertdialog"
      aria-label={title}
      tabIndex={-1}
      onCancel={(event) => event.preventDefault()}
      onClose={() => element.current?.showModal()}
    >
      <div className="stack">
        <h1 className="row">
          <Icon aria-hidden /> {title}
        </h1>
        {children}
        <p className="muted">
          This PC is {link.seat}, a seat of the station at {link.address}.
        </p>
        <LinkButtons link={link} />
      </div>
    </dialog>
  );
}

function Refused({ link }: { link: Link }): ReactNode {
  useEffect(() => queryClient.removeQueries({ type: 'inactive' }), []);
  return (
    <Cover link={link} icon={ShieldX} title="This seat cannot connect">
      <p>{link.cause}</p>
    </Cover>
  );
}

function LostLink({ link }: { link: Link }): ReactNode {
  // The session may have ended meanwhile, so the cover stays until the station has said.
  const isUnconfirmed = useCall('session.get', {}).failureCount > 0;
  return (
    (link.state === 'down' || isUnconfirmed) && (
      <Cover link={link} icon={Unplug} title="The station is not answering">
        <p>
          Amide keeps trying, and carries on by itself when the link is back. Everything that was saved or signed is on
          the station.
        </p>
        <p>If this lasts, check the network, and that Amide is running on the station with seats switched on.</p>
      </Cover>
    )
  );
}

/** Shows its children for as long as the station will have this PC. */
export function OnASeat({ link, children }: { link: Link; children: ReactNode }): ReactNode {
  if (link.state === 'refused') return <Refused link={link} />;
  return (
    <>
      {children}
      <LostLink link={link} />
    </>
  );
}
