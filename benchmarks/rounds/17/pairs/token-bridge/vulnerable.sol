// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library SafeERC20 {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory ret) = address(token).call(data);
        require(ok && (ret.length == 0 ? address(token).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}

abstract contract ReentrancyGuard {
    uint256 private _status = 1;

    modifier nonReentrant() {
        require(_status == 1, "reentrant call");
        _status = 2;
        _;
        _status = 1;
    }
}

interface IMailbox {
    function dispatch(uint32 domain, address recipient, bytes calldata body) external payable;
}

/// One side of a two-chain liquidity bridge with a daily outflow limit.
contract BridgeEndpoint is ReentrancyGuard {
    using SafeERC20 for IERC20;

    enum Status { None, Parked, Done }

    struct Packet {
        uint256 nonce;
        address sender;
        address recipient;
        uint256 amount;
    }

    IERC20 public immutable token;
    IMailbox public immutable mailbox;
    uint32 public immutable remoteDomain;
    uint256 public immutable dailyLimit;
    address public immutable deployer;
    address public remote;
    uint256 public nextNonce;
    mapping(uint256 => Status) public status;
    mapping(uint256 => Packet) public parked;
    mapping(uint256 => uint256) public outflow;

    event Sent(uint256 indexed nonce, address indexed recipient, uint256 amount);
    event Delivered(uint256 indexed nonce);
    event Parked(uint256 indexed nonce);

    constructor(IERC20 token_, IMailbox mailbox_, uint32 domain, uint256 limit) {
        token = token_;
        mailbox = mailbox_;
        remoteDomain = domain;
        dailyLimit = limit;
        deployer = msg.sender;
    }

    function connect(address remote_) external {
        require(msg.sender == deployer && remote == address(0), "not allowed");
        remote = remote_;
    }

    function send(address recipient, uint256 amount) external payable nonReentrant {
        require(remote != address(0) && recipient != address(0), "bad route");
        require(amount > 0 && amount <= dailyLimit, "bad amount");
        token.safeTransferFrom(msg.sender, address(this), amount);
        _dispatch(msg.sender, recipient, amount);
    }

    function handle(uint32 origin, address sender, bytes calldata body) external nonReentrant {
        require(msg.sender == address(mailbox), "not mailbox");
        require(origin == remoteDomain && sender == remote, "unknown peer");
        Packet memory p = abi.decode(body, (Packet));
        require(status[p.nonce] == Status.None, "seen");
        if (_canPay(p.amount)) {
            _deliver(p);
        } else {
            status[p.nonce] = Status.Parked;
            parked[p.nonce] = p;
            emit Parked(p.nonce);
        }
    }

    function retry(uint256 nonce) external nonReentrant {
        require(status[nonce] == Status.Parked, "not parked");
        Packet memory p = parked[nonce];
        require(_canPay(p.amount), "limit");
        _deliver(p);
    }

    function bounce(uint256 nonce) external payable nonReentrant {
        require(status[nonce] == Status.Parked, "not parked");
        Packet memory p = parked[nonce];
        require(msg.sender == p.recipient, "not recipient");
        _dispatch(p.recipient, p.sender, p.amount);
    }

    function _canPay(uint256 amount) internal view returns (bool) {
        return outflow[block.timestamp / 1 days] + amount <= dailyLimit && token.balanceOf(address(this)) >= amount;
    }

    function _deliver(Packet memory p) internal {
        status[p.nonce] = Status.Done;
        outflow[block.timestamp / 1 days] += p.amount;
        token.safeTransfer(p.recipient, p.amount);
        emit Delivered(p.nonce);
    }

    function _dispatch(address sender, address recipient, uint256 amount) internal {
        uint256 nonce = nextNonce++;
        mailbox.dispatch{value: msg.value}(remoteDomain, remote, abi.encode(Packet(nonce, sender, recipient, amount)));
        emit Sent(nonce, recipient, amount);
    }
}
