// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

// Tokens are assumed not to rebase; deposits that arrive short are rejected.
interface IERC20 {
    function balanceOf(address who) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

// Staked directory. Anybody may challenge a listing with an equal stake; a fixed panel of three
// votes and the loser's stake goes to the winner, less 10% burned. No majority in time voids it.
contract CuratedDirectoryChallenges {
    struct Listing { address owner; address challenger; bytes32 item; uint256 until; uint256 round; uint8 keep; uint8 drop; }

    address public constant BURN = 0x000000000000000000000000000000000000dEaD;
    IERC20 public immutable token;
    uint256 public immutable stake;
    uint256 public count;
    uint256 public rounds;
    mapping(address => bool) public panel;
    mapping(uint256 => Listing) public listings;
    mapping(uint256 => mapping(address => bool)) public voted;
    mapping(address => uint256) public credit;
    uint256 private entered = 1;

    modifier nonReentrant() {
        require(entered == 1, "reentrant call");
        entered = 2;
        _;
        entered = 1;
    }

    constructor(IERC20 token_, uint128 stake_, address[3] memory judges) {
        require(stake_ >= 10, "stake too low");
        token = token_;
        stake = stake_;
        for (uint256 i; i < 3; i++) {
            require(judges[i] != address(0) && !panel[judges[i]], "bad judge");
            panel[judges[i]] = true;
        }
    }

    function list(bytes32 item) external nonReentrant returns (uint256 id) {
        id = ++count;
        listings[id].owner = msg.sender;
        listings[id].item = item;
        _pull(token, stake);
    }

    function delist(uint256 id) external nonReentrant {
        require(listings[id].owner == msg.sender && listings[id].challenger == address(0), "cannot delist");
        delete listings[id];
        credit[msg.sender] += stake;
    }

    function challenge(uint256 id) external nonReentrant {
        Listing memory l = listings[id];
        require(l.owner != address(0) && l.challenger == address(0), "cannot challenge");
        listings[id] = Listing(l.owner, msg.sender, l.item, block.timestamp + 7 days, ++rounds, 0, 0);
        _pull(token, stake);
    }

    function vote(uint256 id, uint256 round, bool keep) external nonReentrant {
        Listing storage l = listings[id];
        require(panel[msg.sender] && !voted[round][msg.sender], "cannot vote");
        require(l.challenger != address(0) && l.round == round && block.timestamp < l.until, "no live challenge");
        voted[round][msg.sender] = true;
        if ((keep ? ++l.keep : ++l.drop) < 2) return;
        if (keep) {
            credit[l.owner] += stake - stake / 10;
            l.challenger = address(0);
        } else {
            credit[l.challenger] += 2 * stake - stake / 10;
            delete listings[id];
        }
        _push(token, BURN, stake / 10);
    }

    // Voiding unlists the item and returns both stakes, so a stake cannot be tied up for free again.
    function voidChallenge(uint256 id) external nonReentrant {
        Listing memory l = listings[id];
        require(l.challenger != address(0) && block.timestamp >= l.until, "not expired");
        delete listings[id];
        credit[l.owner] += stake;
        credit[l.challenger] += stake;
    }

    function withdraw() external nonReentrant {
        uint256 amount = credit[msg.sender];
        credit[msg.sender] = 0;
        _push(token, msg.sender, amount);
    }

    function _pull(IERC20 t, uint256 amount) private {
        if (amount == 0) return;
        uint256 held = t.balanceOf(address(this));
        _call(t, abi.encodeCall(IERC20.transferFrom, (msg.sender, address(this), amount)));
        require(t.balanceOf(address(this)) == held + amount, "inexact transfer");
    }

    function _push(IERC20 t, address to, uint256 amount) private {
        if (amount > 0) _call(t, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function _call(IERC20 t, bytes memory data) private {
        (bool ok, bytes memory ret) = address(t).call(data);
        require(ok && (ret.length == 0 ? address(t).code.length > 0 : abi.decode(ret, (bool))), "token call failed");
    }
}
