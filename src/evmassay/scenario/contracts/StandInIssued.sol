// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.20;

import {StandInToken} from "./StandInToken.sol";

/// In place of an outside token that the audited contracts issue and burn. Nobody has any at first.
contract StandInIssued is StandInToken {
    mapping(address => bool) private isIssuer;

    modifier onlyIssuer() {
        require(isIssuer[msg.sender], "not an issuer");
        _;
    }

    function appoint(address issuer) external {
        require(msg.sender == minter, "not the minter");
        isIssuer[issuer] = true;
    }

    function mint(address to, uint256 amount) external override onlyIssuer {
        issue(to, amount);
    }

    function burn(address from, uint256 amount) external onlyIssuer {
        retire(from, amount);
    }

    function burnFrom(address from, uint256 amount) external onlyIssuer {
        retire(from, amount);
    }

    function burn(uint256 amount) external onlyIssuer {
        retire(msg.sender, amount);
    }
}
