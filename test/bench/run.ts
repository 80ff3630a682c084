// npm run bench [-- NAME...]: each workload of workloads/ beside the peer, one after the other. Use a quiet machine.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';

const known = readdirSync(join(import.meta.dirname, 'workloads')).map((file) => file.replace(/\.ts$/, ''));
const asked = process.argv.slice(2);
const unknown = asked.filter((name) => !known.includes(name));
if (unknown.length > 0) {
  console.error(`There is no workload ${unknown.join(', ')}. Choose from ${known.join(', ')}.`);
  process.exit(1);
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.versions.node}\n`);
console.log('| Workload | Peer (s) | Amide (s) | Ratio | To reach | Peer check | Amide check | Verdict |');
console.log('| --- | --- | --- | --- | --- | --- | --- | --- |');
for (const name of asked.length > 0 ? asked : known) {
  // A workload is {title, ratio, peer, ours, agrees}, or a list of them. peer() and ours() give {seconds, check}.
  const { default: workloads } = await import(`./workloads/${name}.ts`);
  for (const workload of [workloads].flat()) {
    const theirs = await workload.peer();
    const ours = await workload.ours();
    const ratio = theirs.seconds / ours.seconds;
    const faults = [
      ratio < workload.ratio && 'too slow',
      !workload.agrees(ours.check, theirs.check) && 'check differs',
    ].filter(Boolean);
    if (faults.length > 0) process.exitCode = 1;
    const times = [theirs, ours].map(({ seconds }) => seconds.toFixed(2));
    const checks = [theirs, ours].map(({ check }) => Number(check.toPrecision(5)));
    console.log(
      `| ${[workload.title, ...times, `${ratio.toFixed(1)}x`, `${workload.ratio}x`, ...checks, faults.join(', ') || 'met'].join(' | ')} |`,
    );
  }
}
