<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>plyground.tests</groupId>
  <artifactId>sums</artifactId>
  <version>1</version>

  <properties>
    <!-- Later versions take metadata as numbers. -->
    <sdk>4.3.0</sdk>
    <maven.compiler.source>11</maven.compiler.source>
    <maven.compiler.target>11</maven.compiler.target>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.codingame.gameengine</groupId>
      <artifactId>core</artifactId>
      <version>${sdk}</version>
    </dependency>
  </dependencies>
</project>
