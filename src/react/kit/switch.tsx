import { useId, type ReactElement } from 'react';

interface SwitchProps {
  label: string;
  hint?: string;
  isOn: boolean;
  isDisabled?: boolean;
  onChange: (isOn: boolean) => void;
}

/** A setting that takes effect at once. It stands in a `Sheet`, which brings its styles. */
export function Switch({ label, hint, isOn, isDisabled, onChange }: SwitchProps): ReactElement {
  const id = useId();
  return (
    <button
      type="button"
      className="switch"
      role="switch"
      aria-checked={isOn}
      aria-labelledby={`${id}label`}
      aria-describedby={`${id}hint`}
      disabled={isDisabled}
      onClick={() => onChange(!isOn)}
    >
      <span id={`${id}label`}>{label}</span>
      <small id={`${id}hint`}>{hint}</small>
    </button>
  );
}
