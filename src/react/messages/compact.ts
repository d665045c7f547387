import { useStyles } from '../common/use-styles.ts';
import styles from './compact.css';

/** Brings the styles of the compact variant. */
export function Compact(): undefined {
  useStyles(styles);
}
