/** The studies that this tab runs. They belong to the app, not to a page, so they go on while the user looks elsewhere. */
import { create } from 'zustand';
import { messageOf } from '../../base/errors';
import type { StudyProgress, StudyRequest } from '../../studies/engine-api';
import { engine } from '../workers/engine';
import { restartEngine } from './device';
import { refreshLibrary } from './library';
import { usePreferences, type Preferences } from './preferences';

export type TrainingProgress = Extract<StudyProgress, { stage: 'train' }>;

export interface Run {
  /** In this tab. */
  active: boolean;
  /** The latest word from whichever tab runs the study. Absent while it waits its turn. */
  progress?: StudyProgress;
  /** The latest word from each model, by id. */
  models: Record<string, TrainingProgress>;
  error?: string;
}

/** By study id. */
export const useRuns = create<Record<string, Run | undefined>>(() => ({}));

const endings = new Map<string, Promise<void>>();

export function activeStudyIds(runs = useRuns.getState()): string[] {
  return Object.keys(runs).filter((id) => runs[id]?.active);
}

function update(studyId: string, change: Partial<Run>): void {
  useRuns.setState((runs) => ({ [studyId]: { active: false, models: {}, ...runs[studyId], ...change } }));
}

function show(progress: StudyProgress): void {
  const models = { ...useRuns.getState()[progress.studyId]?.models };
  if (progress.stage === 'train') models[progress.modelId] = progress;
  update(progress.studyId, { progress, models });
}

const otherTabs = new BroadcastChannel('segue-progress');
otherTabs.onmessage = (event: MessageEvent<StudyProgress>) => show(event.data);

function report(progress: StudyProgress): void {
  show(progress);
  otherTabs.postMessage(progress);
}

async function run(studyId: string): Promise<void> {
  const error = await engine.runStudy(studyId, report).then(() => undefined, messageOf);
  await refreshLibrary();
  // After a failure, only what was stored still holds.
  update(studyId, { active: false, progress: undefined, error, ...(error && { models: {} }) });
}

export function resumeStudy(studyId: string): void {
  if (useRuns.getState()[studyId]?.active) return;
  // A failure may have cost the engine its device, which only a fresh worker can open again.
  if (useRuns.getState()[studyId]?.error && activeStudyIds().length === 0) void restartEngine();
  update(studyId, { active: true, progress: undefined, error: undefined });
  endings.set(studyId, run(studyId));
}

/** Returns the new study's id as soon as it is stored. */
export async function startStudy(request: StudyRequest): Promise<string> {
  const { id } = await engine.createStudy(request);
  await refreshLibrary();
  resumeStudy(id);
  return id;
}

export async function pauseStudy(studyId: string): Promise<void> {
  await engine.pauseStudy(studyId);
  await endings.get(studyId);
}

export async function cancelStudy(studyId: string): Promise<void> {
  await engine.cancelStudy(studyId);
  await endings.get(studyId);
  await refreshLibrary();
  useRuns.setState({ [studyId]: undefined });
}

/** Running studies save a checkpoint, and go on from it on the new device. */
export async function changeDevice(change: Partial<Pick<Preferences, 'device' | 'threads'>>): Promise<void> {
  usePreferences.setState(change);
  const running = activeStudyIds();
  await Promise.all(running.map(pauseStudy));
  await restartEngine();
  running.forEach(resumeStudy);
}
