/** What a join costs in a cluster, as its instances grow in number. */
@NullMarked
package dev.tickwire.bench.cluster;

import org.jspecify.annotations.NullMarked;
