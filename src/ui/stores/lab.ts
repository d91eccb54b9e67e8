/** The student's notebook, and the step that is open. Both outlive the tab. */
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { z } from 'zod';
import { notebookSchema, type Notebook } from '../../studies/lab/notebook';

const labSchema = z.object({ step: z.number().int().min(0), notebook: notebookSchema });
type Lab = z.infer<typeof labSchema>;

export const freshLab = (): Lab => ({ step: 0, notebook: notebookSchema.parse({}) });

export const useLab = create<Lab>()(
  persist(freshLab, {
    name: 'segue-lab',
    version: 1,
    merge: (stored, fresh) => labSchema.safeParse(stored).data ?? fresh,
  }),
);

// Otherwise a tab would write its stale notebook over what was written in another.
addEventListener('storage', () => void useLab.persist.rehydrate());

export function writeDown(change: Partial<Notebook>): void {
  useLab.setState(({ notebook }) => ({ notebook: { ...notebook, ...change } }));
}
