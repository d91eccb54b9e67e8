import { useId, type ReactElement, type ReactNode } from 'react';

interface Props {
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
}

/** A titled section of a page. Its children are stacked. */
export function Card({ title, description, actions, children }: Props): ReactElement {
  const titleId = useId();
  return (
    <section className="card stack" aria-labelledby={title ? titleId : undefined}>
      {title && (
        <header className="heading">
          <div>
            <h2 id={titleId}>{title}</h2>
            {description && <p className="muted small">{description}</p>}
          </div>
          {actions && <div className="row">{actions}</div>}
        </header>
      )}
      {children}
    </section>
  );
}
