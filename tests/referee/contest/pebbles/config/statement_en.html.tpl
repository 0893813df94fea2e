<!-- LEAGUES level1 level2 -->
<p>Take 1, 2 or 3 pebbles. Whoever takes the last one wins.</p>
