/** Presenter mode, which has the window to itself. */
export const STAGE_PATH = '/present/stage';
