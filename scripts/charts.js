// Draws the pictures in docs/charts.
import { emit } from './generated.js';
import { INK, pictureOf, render } from './pictures.js';

const CHARTS = ['match', 'ship', 'table', 'placing', 'session', 'referee', 'connection', 'request'];

/** Who starts whom. The dashed arrow is not a parent's: it crosses the network. */
const ACTORS = `digraph actors {
  graph [rankdir=LR fontname=Helvetica fontsize=11 fontcolor="${INK}" color="${INK}" style=rounded labeljust=l]
  node [fontname=Helvetica fontcolor="${INK}" color="${INK}" shape=box style="rounded,filled" fillcolor="#eaf3f9"]
  edge [fontname=Helvetica fontsize=10 fontcolor="${INK}" color="${INK}" arrowsize=0.7]
  subgraph cluster_device {
    label="On a device"
    session -> table -> placing
    table -> referee [label=" either "]
    table -> connection [label=" or "]
    connection -> request
    referee -> match
    match -> ships
  }
  subgraph cluster_server {
    label="On a server, for each match"
    r [label=referee] m [label=match] s [label=ships]
    r -> m
    m -> s
  }
  subgraph cluster_library {
    label="In a library"
    lm [label=match] ls [label=ships]
    Game -> lm -> ls
  }
  request -> r [style=dashed label=" HTTP "]
}`;

emit('docs/charts/actors.svg', render(ACTORS));
for (const name of CHARTS) emit(`docs/charts/${name}.svg`, await pictureOf(name, true));
