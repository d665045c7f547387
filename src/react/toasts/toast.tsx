import { useId, type ReactElement, type ReactNode } from 'react';

export interface ToastAction {
  label: string;
  part: string;
  run: () => void;
}

interface ToastProps {
  /** Names its kind for the page's styles, beside `toast`. */
  part: string;
  picture: ReactNode;
  title: string;
  description: string;
  primary: ToastAction;
  /** Escape does this too. */
  secondary: ToastAction;
  /** Stands between the two. */
  alternative?: ToastAction;
}

/** The look of every kind of toast. The stack that it stands in brings its styles. */
export function Toast(props: ToastProps): ReactElement {
  const { part, picture, title, description, primary, alternative, secondary } = props;
  const id = useId();
  return (
    <article
      className="toast"
      part={`toast ${part}`}
      aria-labelledby={`${id}title`}
      aria-describedby={`${id}text`}
    >
      {picture}
      <div className="toast-words">
        <strong id={`${id}title`} className="one-line" part="toast-title">
          <bdi>{title}</bdi>
        </strong>
        <p id={`${id}text`} part="toast-text" dir="auto">
          {description}
        </p>
      </div>
      <div className="toast-actions">
        {[primary, ...(alternative ? [alternative] : []), secondary].map((action) => (
          <button
            key={action.part}
            type="button"
            part={action.part}
            // A click must not take the keyboard from whatever the user is writing in.
            onMouseDown={(event) => event.preventDefault()}
            onClick={() => action.run()}
            onKeyDown={(event) => {
              if (event.key !== 'Escape') return;
              event.stopPropagation();
              secondary.run();
            }}
          >
            {action.label}
          </button>
        ))}
      </div>
    </article>
  );
}
