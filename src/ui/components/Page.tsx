import { useEffect, type ReactElement, type ReactNode } from 'react';

interface Props {
  title: string;
  /** Beside the title. */
  badges?: ReactNode;
  /** One sentence on what the page is for. */
  lead?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** The frame of every page: its one h1, and its children stacked below. */
export function Page({ title, badges, lead, actions, children }: Props): ReactElement {
  useEffect(() => {
    document.title = `${title} · Segue`;
  }, [title]);
  return (
    <div className="page">
      <header className="heading">
        <div>
          <div className="row">
            <h1>{title}</h1>
            {badges}
          </div>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {actions && <div className="row">{actions}</div>}
      </header>
      {children}
    </div>
  );
}
