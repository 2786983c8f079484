// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {Clones} from "@openzeppelin/contracts/proxy/Clones.sol";
import {Splitter} from "./Splitter.sol";

/// A label makes one splitter for each release.
contract SplitterFactory {
    uint256 public constant LEAST_ARTIST_SHARE = 1500;

    address public immutable template = address(new Splitter());
    mapping(address label => mapping(uint256 release => address)) public splitterOf;

    event SplitterMade(address indexed label, uint256 indexed release, address splitter);

    function make(uint256 release, address artist, uint256 artistShare) external returns (address splitter) {
        require(splitterOf[msg.sender][release] == address(0), "Factory: release exists");
        require(artistShare >= LEAST_ARTIST_SHARE, "Factory: share too small");
        splitter = Clones.clone(template);
        splitterOf[msg.sender][release] = splitter;
        Splitter(payable(splitter)).init(artist, msg.sender, artistShare);
        emit SplitterMade(msg.sender, release, splitter);
    }
}
