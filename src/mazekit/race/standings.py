from mazekit.race.results import standings as standings
