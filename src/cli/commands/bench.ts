import { Option, type Command } from 'commander';
import { BENCHMARK_SIZES, SUITES } from '../../models/benchmark/results';
import type { BenchOptions } from '../bench';
import { addDeviceOptions, jsonOption } from '../options';

export function addBenchOptions(command: Command): Command {
  return addDeviceOptions(command)
    .addOption(new Option('--suite <NAME>', 'what to measure (default: all)').choices(SUITES))
    .addOption(new Option('--size <S>', 'the model (default: tiny and small)').choices(BENCHMARK_SIZES))
    .addOption(jsonOption());
}

export function registerBench(program: Command): void {
  addBenchOptions(
    program.command('bench').description('measure how fast this machine trains, translates and scores'),
  ).action(async (options: BenchOptions) => (await import('../bench')).runBench(options));
}
