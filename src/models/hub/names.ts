/** Models' names and mirrors' addresses, as users type them. */
import { InputError } from '../../base/errors';
import { excerpt } from '../../formats/wording';

export const HUB = 'https://huggingface.co';

export interface HubRequest {
  /** "google-t5/t5-small", or the address of its page. */
  name: string;
  /** A mirror of the hub. */
  origin?: string;
}

const NAME = /^(?:https:\/\/huggingface\.co\/)?(\w[\w.-]*\/\w[\w.-]*)(?:\/|\/tree\/main\/?)?$/;

export const asHubName = (typed: string): string | undefined => NAME.exec(typed.trim())?.[1];

export function checkRequest(request: HubRequest): Required<HubRequest> {
  const [name, origin] = [asHubName(request.name), request.origin?.trim() || HUB];
  if (!name)
    throw new InputError(
      `${excerpt(request.name, 60)} is not a model's name. Write it like google-t5/t5-small.`,
    );
  if (!/^https?:\/\/[^/?#@]+(\/[^?#]*)?$/.test(origin) || !URL.canParse(origin))
    throw new InputError(
      `${excerpt(origin.replace(/[^/]*@/, '…@'), 60)} is not a mirror's address. Write it like ${HUB}.`,
    );
  return { name, origin: origin.replace(/\/+$/, '') };
}
