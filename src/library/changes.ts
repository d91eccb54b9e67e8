/** The BroadcastChannel on which every tab and worker announces that it changed the library. */
export const LIBRARY_CHANNEL = 'segue-library';
