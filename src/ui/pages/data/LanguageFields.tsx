import { useMemo, useState, type ReactElement } from 'react';
import type { Languages } from '../../../corpus/documents';
import { allLanguages, completePair, languageName } from '../../../formats/languages';
import { Button } from '../../components/Button';
import { Select } from '../../components/Select';
import './language-fields.css';

interface Props {
  languages: Languages | undefined;
  /** Called once both are known. */
  onChange: (languages: Languages) => void;
  onSwap?: () => void;
}

export function LanguageFields({ languages, onChange, onSwap }: Props): ReactElement {
  const [draft, setDraft] = useState<Partial<Languages>>({});
  const { source, target } = languages ?? draft;
  const options = useMemo(
    () =>
      [...new Set([...allLanguages(), source ?? 'en', target ?? 'en'])].map((id) => ({
        id,
        label: languageName(id),
      })),
    [source, target],
  );
  function choose(change: Partial<Languages>): void {
    const chosen = { source, target, ...change };
    const pair = completePair(chosen);
    if (pair) onChange(pair);
    else setDraft(chosen);
  }
  return (
    <div className="language-fields">
      <Select
        label="From"
        placeholder="Not known"
        options={options}
        value={source ?? null}
        onChange={(id) => choose({ source: id })}
      />
      {onSwap && (
        <Button variant="quiet" aria-label="Swap source and target" isDisabled={!languages} onPress={onSwap}>
          ⇄
        </Button>
      )}
      <Select
        label="Into"
        placeholder="Not known"
        options={options}
        value={target ?? null}
        onChange={(id) => choose({ target: id })}
      />
    </div>
  );
}
