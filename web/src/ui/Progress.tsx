interface Props {
  label: string;
  done: number;
  total: number;
  /** How far along, in words; "3 of 10" by default. */
  detail?: string;
}

export function Progress({ label, done, total, detail = `${done} of ${total}` }: Props) {
  const percent = total > 0 ? Math.min(100, Math.round((100 * done) / total)) : 0;
  return (
    <div className="progress" role="progressbar" aria-label={label} aria-valuenow={percent} aria-valuetext={detail}>
      <span>{label}</span>
      <div className="progress-track">
        <div style={{ width: `${percent}%` }} />
      </div>
      <span>{detail}</span>
    </div>
  );
}
