// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

contract BandwidthChannels {
    struct Channel { uint256 balance; uint256 paid; uint256 closesAt; }

    uint256 public constant NOTICE = 3 days;
    mapping(bytes32 => Channel) public channels;
    mapping(address => uint256) public credit;

    event Opened(address indexed client, address indexed provider, uint256 amount);
    event Closing(bytes32 indexed id, uint256 closesAt);

    function channelId(address client, address provider) public pure returns (bytes32) {
        return keccak256(abi.encode(client, provider));
    }

    function fund(address provider) external payable {
        require(provider != address(0) && msg.value > 0, "input");
        Channel storage c = channels[channelId(msg.sender, provider)];
        require(c.closesAt == 0, "closing");
        c.balance += msg.value;
        emit Opened(msg.sender, provider, msg.value);
    }

    function redeem(address client, uint256 cumulative, uint8 v, bytes32 r, bytes32 s) external {
        bytes32 id = channelId(client, msg.sender);
        Channel storage c = channels[id];
        bytes32 voucher = keccak256(abi.encode(block.chainid, address(this), id, cumulative));
        bytes32 digest = keccak256(abi.encodePacked("\x19Ethereum Signed Message:\n32", voucher));
        require(client != address(0) && ecrecover(digest, v, r, s) == client, "signature");
        require(cumulative > c.paid, "nothing due");
        uint256 due = cumulative - c.paid;
        if (due > c.balance) due = c.balance;
        c.balance -= due;
        c.paid += due;
        credit[msg.sender] += due;
    }

    function giveNotice(address provider) external {
        bytes32 id = channelId(msg.sender, provider);
        require(channels[id].closesAt == 0, "closing");
        channels[id].closesAt = block.timestamp + NOTICE;
        emit Closing(id, block.timestamp + NOTICE);
    }

    function closeAsClient(address provider) external {
        bytes32 id = channelId(msg.sender, provider);
        uint256 closesAt = channels[id].closesAt;
        require(closesAt != 0 && block.timestamp >= closesAt, "notice");
        _release(id, msg.sender);
    }

    function closeAsProvider(address client) external {
        _release(channelId(client, msg.sender), client);
    }

    function withdraw() external {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        (bool ok,) = msg.sender.call{value: amount}("");
        require(ok, "send");
    }

    function _release(bytes32 id, address client) private {
        credit[client] += channels[id].balance;
        channels[id] = Channel(0, channels[id].paid, 0);
    }
}
