import type { ReactElement } from 'react';
import { Link, useLocation } from 'wouter';
import { NAVIGATION } from './routes';
import { Status } from './Status';

export function Masthead(): ReactElement {
  const [location] = useLocation();
  const section = `/${location.split('/')[1]}`;
  return (
    <header className="masthead">
      <div className="masthead-inner">
        <Link href="/" className="brand">
          <img src="./icon.svg" alt="" width="26" height="26" />
          Segue
        </Link>
        <nav className="navigation" aria-label="Pages">
          {NAVIGATION.map(({ title, path }) => (
            <Link key={path} href={path} aria-current={path === section ? 'page' : undefined}>
              {title}
            </Link>
          ))}
        </nav>
        <Status />
      </div>
    </header>
  );
}
