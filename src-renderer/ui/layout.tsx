import type { LucideIcon } from 'lucide-react';
import { Tabs as RadixTabs } from 'radix-ui';
import { type ReactNode, useId } from 'react';
import './layout.css';

interface Titled {
  title: string;
  subtitle?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A whole screen. Its body scrolls; a child with the class `fill` or `split` takes the height that is left instead. */
export function Page({ title, subtitle, actions, children }: Titled): ReactNode {
  return (
    <div className="page">
      <header className="page-header">
        <h1 className="truncate">{title}</h1>
        {subtitle && <div className="muted row">{subtitle}</div>}
        <div className="row push">{actions}</div>
      </header>
      <div className="page-body stack scroll">{children}</div>
    </div>
  );
}

interface PanelProps extends Titled {
  /** No padding, for a table or list that runs to the edges. */
  flush?: boolean;
  /** Takes the height that is left, and scrolls inside. */
  fill?: boolean;
}

export function Panel({ title, subtitle, actions, flush, fill, children }: PanelProps): ReactNode {
  const id = useId();
  return (
    <section className={fill ? 'panel fill' : 'panel'} aria-labelledby={id}>
      <header className="panel-header">
        <h2 id={id} className="truncate">
          {title}
        </h2>
        {subtitle && <span className="muted small truncate">{subtitle}</span>}
        <div className="row push">{actions}</div>
      </header>
      <div className={fill ? 'panel-body stack scroll' : 'panel-body stack'} data-flush={flush}>
        {children}
      </div>
    </section>
  );
}

interface TabsProps<Id> {
  label: string;
  tabs: readonly { id: Id; label: ReactNode; content: ReactNode }[];
  /** Leave both out to let the tabs keep their own state. */
  value?: Id;
  onChange?: (id: Id) => void;
  fill?: boolean;
}

export function Tabs<Id extends string>({ label, tabs, value, onChange, fill }: TabsProps<Id>): ReactNode {
  return (
    <RadixTabs.Root
      className={fill ? 'stack fill' : 'stack'}
      defaultValue={tabs[0]?.id}
      value={value}
      onValueChange={(id) => onChange?.(id as Id)}
    >
      <RadixTabs.List className="tab-list" aria-label={label}>
        {tabs.map((tab) => (
          <RadixTabs.Trigger key={tab.id} value={tab.id} className="tab">
            {tab.label}
          </RadixTabs.Trigger>
        ))}
      </RadixTabs.List>
      {tabs.map((tab) => (
        <RadixTabs.Content
          key={tab.id}
          value={tab.id}
          className={fill ? 'tab-content stack fill scroll' : 'tab-content stack'}
        >
          {tab.content}
        </RadixTabs.Content>
      ))}
    </RadixTabs.Root>
  );
}

/** Says what to do where there is nothing to show yet. */
export function EmptyState({ icon: Icon, title, children, actions }: Titled & { icon: LucideIcon }): ReactNode {
  return (
    <div className="empty-state">
      <Icon aria-hidden />
      <strong>{title}</strong>
      <p className="muted">{children}</p>
      {actions && <div className="row">{actions}</div>}
    </div>
  );
}

export function KeyValues({ items }: { items: readonly (readonly [key: string, value: ReactNode])[] }): ReactNode {
  return (
    <dl className="key-values">
      {items.map(([key, value]) => (
        <div key={key}>
          <dt>{key}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** One headline figure. */
export function Figure({ label, value, note }: { label: string; value: ReactNode; note?: ReactNode }): ReactNode {
  return (
    <div className="figure">
      <span className="muted small">{label}</span>
      <strong>{value}</strong>
      {note && <span className="muted small">{note}</span>}
    </div>
  );
}
