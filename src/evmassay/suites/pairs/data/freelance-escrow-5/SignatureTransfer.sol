// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IPermitToken {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

/// Moves tokens for a spender whom their owner has named in a signed permit.
contract SignatureTransfer {
    struct Permission {
        IPermitToken token;
        uint256 amount;
    }

    struct Permit {
        Permission permitted;
        uint256 nonce;
        uint256 deadline;
    }

    struct Details {
        address to;
        uint256 requestedAmount;
    }

    mapping(address => mapping(uint256 => bool)) public used;

    function digest(Permit calldata permit, address spender) public view returns (bytes32) {
        return keccak256(abi.encode(block.chainid, address(this), permit, spender));
    }

    function permitTransferFrom(Permit calldata permit, Details calldata details, address owner, bytes calldata sig)
        external
    {
        require(block.timestamp <= permit.deadline && !used[owner][permit.nonce], "spent");
        require(details.requestedAmount <= permit.permitted.amount, "too much");
        address signer = ecrecover(digest(permit, msg.sender), uint8(sig[64]), bytes32(sig[:32]), bytes32(sig[32:64]));
        require(signer != address(0) && signer == owner, "not signed");
        used[owner][permit.nonce] = true;
        require(permit.permitted.token.transferFrom(owner, details.to, details.requestedAmount), "not paid");
    }
}
