import { useId, type ReactElement } from 'react';
import { useStyles } from '../common/use-styles.ts';
import styles from './switch.css';

interface SwitchProps {
  label: string;
  hint?: string;
  isOn: boolean;
  isDisabled?: boolean;
  onChange: (isOn: boolean) => void;
}

/** A setting that takes effect at once. */
export function Switch({ label, hint, isOn, isDisabled, onChange }: SwitchProps): ReactElement {
  useStyles(styles);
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
      <small id={`${id}hint`}>
        <bdi>{hint}</bdi>
      </small>
    </button>
  );
}
