// SPDX-License-Identifier: MIT
pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IMessenger {
    function dispatch(uint32 domain, address target, bytes calldata body) external payable;
}

contract BridgeGateway {
    struct Delayed {
        address recipient;
        uint32 origin;
        uint64 readyAt;
        uint256 amount;
    }

    uint256 public constant DELAY = 12 hours;

    IERC20 public immutable token;
    IMessenger public immutable messenger;
    address public immutable admin;
    uint256 public immutable instantLimit;

    uint256 public delayedCount;
    mapping(uint32 => address) public peers;
    mapping(uint32 => uint256) public outboundNonce;
    mapping(uint32 => mapping(uint256 => bool)) public delivered;
    mapping(uint256 => Delayed) public delayed;

    event Sent(uint32 indexed domain, uint256 nonce, address recipient, uint256 amount);
    event Held(uint256 indexed id, address recipient, uint256 amount);

    bool private entered;

    modifier nonReentrant() {
        require(!entered, "busy");
        entered = true;
        _;
        entered = false;
    }

    constructor(IERC20 token_, IMessenger messenger_, uint256 instantLimit_) {
        token = token_;
        messenger = messenger_;
        instantLimit = instantLimit_;
        admin = msg.sender;
    }

    function addPeer(uint32 domain, address peer) external {
        require(msg.sender == admin, "admin");
        require(peers[domain] == address(0), "set");
        peers[domain] = peer;
    }

    function bridge(uint32 domain, address recipient, uint256 amount) external payable nonReentrant {
        _pull(token, msg.sender, amount);
        _dispatch(domain, recipient, amount);
    }

    function handle(uint32 origin, address sender, bytes calldata body) external nonReentrant {
        require(msg.sender == address(messenger), "messenger");
        require(sender != address(0) && sender == peers[origin], "peer");
        (uint256 nonce, address recipient, uint256 amount) = abi.decode(body, (uint256, address, uint256));
        require(!delivered[origin][nonce], "delivered");
        delivered[origin][nonce] = true;
        if (amount <= instantLimit) {
            _push(token, recipient, amount);
        } else {
            delayed[++delayedCount] = Delayed(recipient, origin, uint64(block.timestamp + DELAY), amount);
            emit Held(delayedCount, recipient, amount);
        }
    }

    function release(uint256 id) external nonReentrant {
        Delayed memory d = delayed[id];
        require(d.amount > 0 && block.timestamp >= d.readyAt, "not ready");
        delete delayed[id];
        _push(token, d.recipient, d.amount);
    }

    function returnToOrigin(uint256 id, address recipient) external payable nonReentrant {
        Delayed memory d = delayed[id];
        require(msg.sender == d.recipient, "recipient");
        _dispatch(d.origin, recipient, d.amount);
    }

    function _dispatch(uint32 domain, address recipient, uint256 amount) private {
        require(peers[domain] != address(0), "domain");
        require(recipient != address(0) && amount > 0, "transfer");
        uint256 nonce = outboundNonce[domain]++;
        messenger.dispatch{value: msg.value}(domain, peers[domain], abi.encode(nonce, recipient, amount));
        emit Sent(domain, nonce, recipient, amount);
    }

    function _pull(IERC20 asset, address from, uint256 amount) private {
        uint256 held = asset.balanceOf(address(this));
        _call(asset, abi.encodeCall(IERC20.transferFrom, (from, address(this), amount)));
        require(asset.balanceOf(address(this)) == held + amount, "received");
    }

    function _push(IERC20 asset, address to, uint256 amount) private {
        if (amount > 0) _call(asset, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 asset, bytes memory data) private {
        (bool ok, bytes memory ret) = address(asset).call(data);
        require(ok && (ret.length == 0 ? address(asset).code.length > 0 : abi.decode(ret, (bool))), "token");
    }
}
