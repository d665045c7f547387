import { msg, str } from '@lit/localize';
import { observer } from 'mobx-react-lite';
import type { ReactElement } from 'react';
import type { LocalMedia } from '../../stores/calls/local-media.ts';
import { Menu, MenuItem } from '../kit/menu.tsx';
import { CAMERA, MICROPHONE, SPEAKER } from './icons.ts';

interface DeviceMenuProps {
  local: LocalMedia;
  hasVideo: boolean;
  anchor: Element;
  onClose: () => void;
}

export const DeviceMenu = observer(({ local, hasVideo, anchor, onClose }: DeviceMenuProps): ReactElement => {
  const kinds = [
    { kind: 'microphone', title: msg('Microphone'), icon: MICROPHONE },
    { kind: 'camera', title: msg('Camera'), icon: CAMERA },
    { kind: 'speaker', title: msg('Speaker'), icon: SPEAKER },
  ] as const;
  return (
    <Menu label={msg('Devices')} anchor={anchor} onClose={onClose}>
      {kinds.map(({ kind, title, icon }) => {
        const devices = local.devices.filter((device) => device.kind === kind);
        if (devices.length === 0 || (kind === 'camera' && !hasVideo)) return undefined;
        return (
          <fieldset key={kind} className="call-devices">
            <legend>{title}</legend>
            {devices.map(({ id, label }, index) => (
              <MenuItem
                key={id}
                icon={icon}
                label={label || msg(str`${title} ${index + 1}`)}
                isChosen={id === local.deviceInUse(kind)}
                onSelect={() => id === local.deviceInUse(kind) || local.choose(kind, id)}
              />
            ))}
          </fieldset>
        );
      })}
    </Menu>
  );
});
