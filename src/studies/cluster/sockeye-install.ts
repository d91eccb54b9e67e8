/**
 * Sockeye asks for PyTorch 1.13, which has no code for an H100, so it is installed without its pins. Nor will the
 * newest PyTorch do: Sockeye needs `torch.jit.script`.
 */
export const SOCKEYE_INSTALL = [
  "pip install torch==2.5.1 'numpy<2' pyyaml sacrebleu packaging",
  'pip install --no-deps sockeye==3.1.34',
];
