// SPDX-License-Identifier: Apache-2.0
pragma solidity ^0.8.24;

import {ERC20} from "@openzeppelin/contracts/token/ERC20/ERC20.sol";
import {ERC20FlashMint} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20FlashMint.sol";
import {ERC20Votes} from "@openzeppelin/contracts/token/ERC20/extensions/ERC20Votes.sol";
import {EIP712} from "@openzeppelin/contracts/utils/cryptography/EIP712.sol";

/// The guild's voting token. ERC-3156 loans let market makers keep its pools in line.
contract GuildToken is ERC20, ERC20Votes, ERC20FlashMint {
    uint256 public constant GENESIS_SUPPLY = 1_000_000 ether;

    constructor() ERC20("Guild", "GUILD") EIP712("Guild", "1") {
        _mint(msg.sender, GENESIS_SUPPLY);
        _delegate(msg.sender, msg.sender);
    }

    function maxFlashLoan(address token) public view override returns (uint256) {
        return token == address(this) ? 2 * GENESIS_SUPPLY - totalSupply() : 0;
    }

    function _update(address from, address to, uint256 value) internal override(ERC20, ERC20Votes) {
        super._update(from, to, value);
    }
}
