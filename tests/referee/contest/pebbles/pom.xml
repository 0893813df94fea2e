<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>plyground.tests</groupId>
  <artifactId>pebbles</artifactId>
  <version>1</version>

  <properties>
    <!-- The newest version. -->
    <sdk>[4.3.0,)</sdk>
    <maven.compiler.source>11</maven.compiler.source>
    <maven.compiler.target>11</maven.compiler.target>
  </properties>

  <dependencies>
    <dependency>
      <groupId>com.codingame.gameengine</groupId>
      <artifactId>runner</artifactId>
      <version>${sdk}</version>
    </dependency>
  </dependencies>
</project>
