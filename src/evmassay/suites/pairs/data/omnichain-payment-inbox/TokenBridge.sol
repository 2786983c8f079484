// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

interface IBridgedToken {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

interface IComposer {
    function lzCompose(address from, bytes32 guid, bytes calldata message, address executor, bytes calldata extra)
        external;
}

/// Any app may send a compose message, which is delivered under that app's address.
contract Endpoint {
    uint256 public count;

    function sendCompose(IComposer to, uint256 amount, bytes calldata payload) external {
        bytes memory message = abi.encodePacked(uint64(count), uint32(10), amount, abi.encode(msg.sender), payload);
        to.lzCompose(msg.sender, bytes32(++count), message, msg.sender, "");
    }
}

/// Both ends of a token bridge, on one chain.
contract TokenBridge {
    IBridgedToken public immutable token;
    Endpoint public immutable endpoint;

    constructor(IBridgedToken token_, Endpoint endpoint_) {
        token = token_;
        endpoint = endpoint_;
    }

    function sendFromRemote(IComposer to, uint256 amount, bytes calldata payload) external {
        require(token.transferFrom(msg.sender, address(to), amount), "not paid");
        endpoint.sendCompose(to, amount, payload);
    }
}
