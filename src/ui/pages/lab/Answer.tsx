import type { ReactElement } from 'react';
import { QUESTIONS, type Question } from '../../../studies/lab/notebook';
import { TextField } from '../../components/TextField';
import { useLab, writeDown } from '../../stores/lab';

export function Answer({ to }: { to: Question }): ReactElement {
  const answers = useLab(({ notebook }) => notebook.answers);
  return (
    <TextField
      label={QUESTIONS[to]}
      rows={3}
      value={answers[to] ?? ''}
      onChange={(answer) => writeDown({ answers: { ...answers, [to]: answer } })}
    />
  );
}
