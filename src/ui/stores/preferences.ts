import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { DeviceChoice } from '../../base/devices';

export interface Preferences {
  theme: 'system' | 'light' | 'dark';
  device: DeviceChoice;
  /** For WebAssembly; null leaves the number to the engine. */
  threads: number | null;
}

export const usePreferences = create<Preferences>()(
  persist((): Preferences => ({ theme: 'system', device: 'auto', threads: null }), {
    name: 'segue-preferences',
    version: 1,
  }),
);
