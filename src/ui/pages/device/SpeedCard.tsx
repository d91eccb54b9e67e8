import { useState, type ReactElement } from 'react';
import { formatCount } from '../../../base/wording';
import {
  BENCHMARK_SIZES,
  QUICK_BENCHMARK,
  SUITES,
  type BenchmarkProgress,
  type Suite,
} from '../../../models/benchmark/results';
import { Button } from '../../components/Button';
import { Card } from '../../components/Card';
import { Checkbox } from '../../components/Checkbox';
import { DataTable } from '../../components/DataTable';
import { Notice } from '../../components/Notice';
import { ProgressBar } from '../../components/ProgressBar';
import { measureSpeeds, useDeviceSpeeds } from '../../stores/speeds';
import { useJob } from '../../use-job';

const TITLES: Record<Suite, string> = { train: 'Training', decode: 'Translating', score: 'Scoring' };

function SpeedTable(): ReactElement | null {
  const rows = useDeviceSpeeds();
  const sizes = BENCHMARK_SIZES.filter((size) => rows.some((row) => row.size === size));
  if (sizes.length === 0) return null;
  return (
    <DataTable label="Target tokens a second">
      <thead>
        <tr>
          <th>Tokens a second</th>
          {SUITES.map((suite) => (
            <th key={suite} className="number">
              {TITLES[suite]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {sizes.map((size) => (
          <tr key={size}>
            <th scope="row">{size}</th>
            {SUITES.map((suite) => {
              const row = rows.find((other) => other.size === size && other.suite === suite);
              return (
                <td key={suite} className="number">
                  {row ? formatCount(Math.round(row.tokensPerSecond)) : '–'}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </DataTable>
  );
}

export function SpeedCard(): ReactElement {
  const [withPaper, setWithPaper] = useState(false);
  const [progress, setProgress] = useState<BenchmarkProgress>();
  const measure = useJob((_, signal) => {
    setProgress(undefined);
    const request = withPaper ? { suites: SUITES, sizes: BENCHMARK_SIZES } : QUICK_BENCHMARK;
    return measureSpeeds(request, setProgress, signal);
  });

  return (
    <Card
      title="Speed"
      description="Measured on synthetic sentences. The time estimates for studies follow from it."
      actions={
        <Button onPress={measure.pending ? measure.cancel : measure.run}>
          {measure.pending ? 'Stop' : 'Measure this device'}
        </Button>
      }
    >
      {measure.pending ? (
        <ProgressBar
          label={progress ? `${TITLES[progress.now.suite]}, ${progress.now.size}` : 'Starting'}
          fraction={progress?.fraction}
        />
      ) : (
        <Checkbox isSelected={withPaper} onChange={setWithPaper}>
          Include the paper’s size, which takes minutes without a GPU
        </Checkbox>
      )}
      {measure.error && <Notice tone="error">{measure.error}</Notice>}
      <SpeedTable />
    </Card>
  );
}
