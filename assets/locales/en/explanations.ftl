# Plain sentences that name a mistake.
