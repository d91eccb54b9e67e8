/** Import this first. zod would try `eval` as a schema is made, and browsers log the policy's refusal as an error. */
import { config } from 'zod';

config({ jitless: true });
