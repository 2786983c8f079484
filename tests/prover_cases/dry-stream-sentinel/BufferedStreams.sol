// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

/// Open-ended streams. The payer posts a buffer, which pays the sentinel if she lets the stream run dry.
contract BufferedStreams {
    struct Stream { address payer; address payee; uint256 rate; uint256 funds; uint256 since; }
    uint256 public constant BUFFER = 0.3 ether;
    uint256 public count;
    mapping(uint256 => Stream) public streams;
    mapping(address => uint256) public earned;

    function open(address payee, uint256 perDay) external payable {
        require(payee != address(0) && perDay > 0 && perDay < 1e30 && msg.value >= BUFFER + perDay, "bad stream");
        streams[++count] = Stream(msg.sender, payee, perDay, msg.value - BUFFER, block.timestamp);
    }

    function accrue(uint256 id) public {
        Stream storage s = streams[id];
        require(s.payer != address(0), "no stream");
        uint256 whole = (block.timestamp - s.since) / 1 days;
        uint256 flowed = whole * s.rate > s.funds ? s.funds : whole * s.rate;
        s.since += whole * 1 days;
        s.funds -= flowed;
        earned[s.payee] += flowed;
    }

    function topUp(uint256 id) external payable {
        accrue(id);
        streams[id].funds += msg.value;
    }

    function close(uint256 id) external {
        accrue(id);
        Stream memory s = streams[id];
        require(msg.sender == s.payer || s.funds == 0, "solvent");
        delete streams[id];
        earned[msg.sender] += s.funds + BUFFER;
    }

    function withdraw() external returns (uint256 paid) {
        paid = earned[msg.sender];
        delete earned[msg.sender];
        (bool sent, ) = payable(msg.sender).call{value: paid}("");
        if (!sent) revert("not sent");
    }
}
