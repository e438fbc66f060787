/** A failure that the user can mend. `problem` is the service's own account of it, when it gave one. */
export class Refusal extends Error {
  constructor(message, problem = null) {
    super(message);
    this.problem = problem;
  }
}
